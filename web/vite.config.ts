import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { build, defineConfig, type Plugin } from 'vite';

/** Vite joins all the scripts of a page into one, and this one has to run by itself, first. */
const headStart: Plugin = {
  name: 'head-start',
  outputOptions: (options) => ({
    ...options,
    codeSplitting: {
      groups: [
        { name: 'head-start', test: /head-start\.ts$/ },
        // Once there is one group, the rest would come as a crowd of small files.
        { name: 'main', tags: ['$initial'] },
      ],
    },
  }),
  transformIndexHtml(_, { bundle = {} }) {
    const file = Object.values(bundle).find(({ name }) => name === 'head-start')?.fileName;
    return [
      {
        tag: 'script',
        attrs: { type: 'module', crossorigin: true, src: `/${file}` },
        injectTo: 'head-prepend',
      },
    ];
  },
};

/** A build of its own, because it must be one file whose address never changes. */
const serviceWorker: Plugin = {
  name: 'service-worker',
  async writeBundle({ dir }) {
    const entry = `${import.meta.dirname}/service-worker/main.ts`;
    await build({
      configFile: false,
      publicDir: false,
      logLevel: 'warn',
      build: {
        outDir: dir,
        emptyOutDir: false,
        lib: { entry, formats: ['iife'], name: 'sluice', fileName: () => 'service-worker.js' },
      },
    });
  },
};

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react(), tailwindcss(), headStart, serviceWorker],
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // The content security policy refuses data: addresses.
    assetsInlineLimit: 0,
  },
});
