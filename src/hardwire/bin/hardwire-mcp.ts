#!/usr/bin/env node
import { Command } from 'commander';
import { VERSION } from '../../platform/package.js';
import { serveTools } from '../mcp/server.js';

new Command('hardwire-mcp')
  .description('An MCP server on stdio that checks, compiles and drafts Hardwire panels. It executes no port.')
  .version(VERSION, '-v, --version')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .action(serveTools)
  .parse();
