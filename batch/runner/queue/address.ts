import { isIP } from 'node:net';
import querystring from 'node:querystring';
import { InputError } from '../../../sim/core/input-error.ts';

const USUAL_PORT = 6379;

export interface QueueAddress {
  /** Fit for messages: it has no user and no password. */
  shown: string;
  host: string;
  port: number;
  db: number;
  username?: string;
  password?: string;
  tls?: { servername?: string };
}

/** Any text, with the password of each Redis URL in it starred out. */
export function hidePasswords(text: string): string {
  return text.replace(/(rediss?:\/*).*@/gi, '$1***@').replace(/(rediss?:\S*?[?&]password=)[^\s'"]*/gi, '$1***');
}

/** Unlike decodeURIComponent, this lets a bare % in a password stand. */
const decoded = (part: string): string | undefined => querystring.unescape(part) || undefined;

export function parseQueueUrl(text: string): QueueAddress {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol) || !/^(\/\d*)?$/.test(url.pathname) || url.hash) {
    // The text is not repeated, because there is no telling which part of it is a password.
    throw new InputError(
      '--queue: this is not a Redis URL. Write redis://host:6379, or rediss://user:password@host:6379/0 with any / ? or # in the password percent-encoded.',
    );
  }
  const port = Number(url.port || USUAL_PORT);
  const db = Number(url.pathname.slice(1));
  const host = url.hostname.replace(/^\[|\]$/g, '');
  return {
    shown: `${url.protocol}//${url.hostname}:${port}${db > 0 ? `/${db}` : ''}`,
    host,
    port,
    db,
    username: decoded(url.username),
    password: decoded(url.password) ?? url.searchParams.get('password') ?? process.env.AUTOPLAY_QUEUE_PASSWORD,
    tls: url.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
  };
}
