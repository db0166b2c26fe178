import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses keep the token, which is the first part of the path.
  base: "./",
  build: {
    outDir: "../src/icone/studio/page",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
  },
});
