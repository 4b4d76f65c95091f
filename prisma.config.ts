import { defineConfig } from 'prisma/config';

// Only for Prisma's own commands, such as `prisma studio`. A build has no DATABASE_URL, and needs none.
export default defineConfig({ datasource: { url: process.env.DATABASE_URL } });
