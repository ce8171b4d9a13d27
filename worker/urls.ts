export function withUrl<T extends { id: string }>(task: T, origin: string): T & { url: string } {
  return { ...task, url: `${origin}/tasks/${task.id}` };
}
