import { readFile } from 'node:fs/promises';
import { extractText, getDocumentProxy } from 'unpdf';

export async function pdfText(file: string): Promise<string> {
  const { text: pages } = await extractText(await getDocumentProxy(await readFile(file)));
  if (!pages.some((page) => page.trim())) return '';
  return pages.map((page, index) => `[Page ${index + 1}]\n${page.trim() || '(no text)'}`).join('\n\n');
}
