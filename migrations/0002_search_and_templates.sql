CREATE TABLE `templates` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`template` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `templates_name_unique` ON `templates` (`name`);--> statement-breakpoint
ALTER TABLE `tasks` ADD `words` text DEFAULT '' NOT NULL;--> statement-breakpoint
UPDATE `tasks` SET `words` = lower(`id` || char(10) || (`summary` ->> 'title') || char(10) || (`summary` ->> 'repo') || char(10) || coalesce(`summary` ->> 'branch', '') || char(10) || (`summary` ->> 'headline'));
