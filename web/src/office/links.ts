export const officeLink = (page: string, fields: Record<string, string>): string =>
  `#/office/${page}?${new URLSearchParams(fields).toString()}`;

export const playerLink = (id: string): string => officeLink('player', { id });
