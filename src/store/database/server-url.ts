import pg from 'pg';

/** Not by `URL`, which refuses the hostless URL of a Unix socket. */
export function queryOf(url: string): URLSearchParams {
  return new URLSearchParams(/^[^?#]*\?([^#]*)/.exec(url)?.[1]);
}

/** pg heeds the last of a repeated parameter. Slashes stay bare: beside a stray % it would not decode them. */
export function withParameters(url: string, parameters: Record<string, string>): string {
  const [base] = url.split('#');
  const added = new URLSearchParams(parameters).toString().replaceAll('%2F', '/');
  return `${base}${base.includes('?') ? '&' : '?'}${added}`;
}

/** Where pg would connect, with the defaults that the environment gives. */
export function addressOf(url: string): Pick<pg.Client, 'host' | 'port' | 'database'> {
  const withoutTls = {
    sslmode: 'disable',
    sslnegotiation: 'postgres',
    sslrootcert: '',
    sslcert: '',
    sslkey: '',
  };
  return new pg.Client(withParameters(url, withoutTls));
}
