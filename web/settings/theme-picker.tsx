import { Monitor, Moon, Sun } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { chooseTheme, storedTheme, THEMES } from './theme.ts';

const OPTIONS = {
  system: { label: 'System', Icon: Monitor },
  light: { label: 'Light', Icon: Sun },
  dark: { label: 'Dark', Icon: Moon },
};

export function ThemePicker(): ReactNode {
  const [chosen, setChosen] = useState(storedTheme);
  return (
    <fieldset aria-label="Theme" className="inline-flex rounded-lg border bg-subtle p-0.5">
      {THEMES.map((theme) => {
        const { label, Icon } = OPTIONS[theme];
        return (
          <label
            key={theme}
            className="flex h-8 cursor-pointer items-center gap-1.5 rounded-md px-3 text-sm font-medium text-muted outline-accent has-checked:bg-surface has-checked:text-ink has-checked:ring has-checked:ring-edge has-focus-visible:outline-2 pointer-coarse:h-11"
          >
            <input
              type="radio"
              name="theme"
              className="sr-only"
              checked={theme === chosen}
              onChange={() => {
                chooseTheme(theme);
                setChosen(theme);
              }}
            />
            <Icon />
            {label}
          </label>
        );
      })}
    </fieldset>
  );
}
