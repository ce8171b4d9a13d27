import { rowsOfQuickTask, startMetered } from '../limits/meter.ts';

export async function rowsWritten() {
  const sluice = await startMetered();
  try {
    const { rows } = await rowsOfQuickTask(sluice);
    return [
      {
        work: 'Rows written, quick task with 200 events',
        unit: 'rows',
        ours: rows,
        peer: 'the budget',
        theirs: 400,
        target: 1,
      },
    ];
  } finally {
    await sluice.stop();
  }
}
