import type { ReactNode } from 'react';
import { NotificationsCard } from '../push/notifications-card.tsx';
import { Section } from '../ui/page.tsx';
import { SettingsFrame } from './frame.tsx';
import { Passkeys } from './passkeys.tsx';
import { Profile } from './profile.tsx';
import { RecoveryCode } from './recovery-code.tsx';
import { ThemePicker } from './theme-picker.tsx';

export function SettingsPage(): ReactNode {
  return (
    <SettingsFrame title="Account">
      <Profile />
      <Section title="Passkeys">
        <Passkeys />
      </Section>
      <Section title="Recovery">
        <RecoveryCode />
      </Section>
      <Section title="Notifications">
        <NotificationsCard />
      </Section>
      <Section title="Theme">
        <ThemePicker />
      </Section>
    </SettingsFrame>
  );
}
