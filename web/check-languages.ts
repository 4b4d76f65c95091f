import { type MessageFormatElement, parse, TYPE } from '@formatjs/icu-messageformat-parser';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

function placeholdersOf(elements: MessageFormatElement[]): string[] {
  return elements.flatMap((element) => {
    if (element.type === TYPE.literal || element.type === TYPE.pound) return [];
    const branches = 'options' in element ? Object.values(element.options) : [];
    return [element.value, ...branches.flatMap(({ value }) => placeholdersOf(value))];
  });
}

/** What a message takes, or why it is none. */
function signatureOf(message: string): { placeholders?: string; fault?: string } {
  if (message.trim() === '') return { fault: 'is empty' };
  try {
    const names = new Set(placeholdersOf(parse(message, { ignoreTag: true })));
    return { placeholders: [...names].sort().join(', ') };
  } catch (error) {
    return { fault: `is no ICU message (${(error as Error).message})` };
  }
}

function textsIn(path: string): Map<string, string> {
  // TextDecoder drops the byte-order mark that some editors save.
  const sections = JSON.parse(new TextDecoder().decode(readFileSync(path))) as Record<
    string,
    Record<string, string>
  >;
  return new Map(
    Object.entries(sections).flatMap(([section, texts]) =>
      Object.entries(texts).map(([name, text]) => [`${section}.${name}`, text]),
    ),
  );
}

/** Every way in which a file in the folder fails to match the English one. */
export function languageFaults(folder: string): string[] {
  const english = textsIn(join(folder, 'en.json'));
  const files = readdirSync(folder).filter((file) => file.endsWith('.json'));
  return files.flatMap((file) => {
    const texts = textsIn(join(folder, file));
    const faultOf = (key: string): string | undefined => {
      if (!texts.has(key)) return 'is missing';
      if (!english.has(key)) return 'is not in en.json';
      const [own, wanted] = [signatureOf(texts.get(key)!), signatureOf(english.get(key)!)];
      if (own.fault || wanted.fault || own.placeholders === wanted.placeholders) return own.fault;
      return `takes {${own.placeholders}}, and the English takes {${wanted.placeholders}}`;
    };
    return [...new Set([...english.keys(), ...texts.keys()])].flatMap((key) => {
      const fault = faultOf(key);
      return fault ? [`${file}: ${key} ${fault}`] : [];
    });
  });
}
