// The `blackjack` command, tied to the casino that forks it: left behind, it would keep the port and the folder.
process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'));
process.channel.unref();
await import('../../dist/cli/main.js');
