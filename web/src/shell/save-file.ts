/** Long enough for the browser to have taken the file over. */
const LINK_LIFE_MS = 60_000;

/** A plain link could not carry the credential, so the file is fetched first. */
export function saveFile(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}
