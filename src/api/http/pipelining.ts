import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

const MAX_WAITING = 128;
const waitingOn = new WeakMap<Socket, number>();

/**
 * Starts a pipelined request only when those before it have been answered. Node tells a reply that is still
 * queued nothing when its connection closes, so whatever that reply held would be held for good.
 */
export function inTurn(response: ServerResponse, start: () => void): void {
  if (response.socket) return start();
  const { socket } = response.req;
  const add = (count: number): unknown => waitingOn.set(socket, (waitingOn.get(socket) ?? 0) + count);
  if (waitingOn.get(socket) === MAX_WAITING) return void socket.destroy();
  add(1);
  response.once('socket', () => {
    add(-1);
    // Node is still in the middle of handing the socket over.
    setImmediate(start);
  });
}
