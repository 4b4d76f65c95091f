const APOSTROPHES = /['`´‘’‛′ʹʻʼ＇]/g;
/** Capitals that are typed as these plain ones, though Unicode does not take them apart. */
const PLAIN: Record<string, string> = {
  Ł: 'L',
  Ø: 'O',
  Đ: 'D',
  Ð: 'D',
  Ħ: 'H',
  Ŧ: 'T',
  Æ: 'AE',
  Œ: 'OE',
  Þ: 'TH',
};

/** Capitals, since Greek's two small sigmas and Turkish's dotless i each meet their twin only there. */
function folded(text: string): string {
  return text
    .replace(APOSTROPHES, '')
    .normalize('NFKD')
    .toLowerCase()
    .toUpperCase()
    .replace(/[\p{Mn}\p{Cf}\p{Pd}\s]/gu, '')
    .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);
}

/**
 * Whether a name holds the text, whatever the case, accents, apostrophes, hyphens and spacing of either. It is not
 * left to the database, whose idea of a letter depends on its locale.
 */
export function nameSearch(text: string): (name: string) => boolean {
  const wanted = folded(text);
  return wanted ? (name) => folded(name).includes(wanted) : (name) => name.includes(text.trim());
}
