import { Share2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../ui/button.tsx';
import { useCommands } from '../ui/commands.ts';
import { onDemand } from '../ui/on-demand.tsx';

const ShareDialog = onDemand(async () => (await import('./share-dialog.tsx')).ShareDialog);

export function ShareButton({ taskId }: { taskId: string }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  useCommands('Task', [{ label: 'Share…', run: () => setIsOpen(true) }]);
  return (
    <>
      <Button className="max-sm:w-11" onClick={() => setIsOpen(true)}>
        <Share2 /> <span className="max-sm:sr-only">Share</span>
      </Button>
      {isOpen && <ShareDialog taskId={taskId} onClose={() => setIsOpen(false)} />}
    </>
  );
}
