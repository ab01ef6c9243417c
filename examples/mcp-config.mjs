// Prints an entry for an MCP client. The paths are absolute, since clients start servers with a bare PATH.
import { fileURLToPath } from 'node:url';

const server = fileURLToPath(new URL('../dist/hardwire/bin/hardwire-mcp.js', import.meta.url));
console.log(JSON.stringify({ mcpServers: { hardwire: { command: process.execPath, args: [server] } } }, null, 2));
