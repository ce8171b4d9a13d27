CREATE TABLE `subscriptions` (
	`token_id` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`sealed` text NOT NULL,
	`origin` text NOT NULL,
	`topics` text NOT NULL,
	FOREIGN KEY (`token_id`) REFERENCES `tokens`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `subscriptions_hash_unique` ON `subscriptions` (`hash`);