import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** These replace Node's own modules, or count on caches that nothing has filled. */
const ISOLATED = [
  "test/cli/limits.test.ts",
  "test/engines/native.test.ts",
  "test/run/rule-tables.test.ts",
  "test/store/lock.test.ts",
  "test/store/other-systems.test.ts",
];

const common = {
  setupFiles: "test/support/seed.ts",
  testTimeout: 120_000,
  hookTimeout: 120_000,
  restoreMocks: true,
  unstubEnvs: true,
};

export default defineConfig({
  test: {
    globalSetup: "test/support/build.ts",
    maxWorkers: "100%",
    projects: [
      {
        test: {
          ...common,
          name: "shared",
          include: ["test/**/*.test.ts"],
          exclude: ISOLATED,
          // Files share a process, and Node itself loads each module of src/ once, from its build.
          // Vite's loader would make every use of an import a call, which slows the engines.
          isolate: false,
          alias: [
            {
              find: /^(\.\.\/)+src\//,
              replacement: fileURLToPath(new URL("dist/", import.meta.url)),
            },
          ],
          server: { deps: { external: [/\/dist\//] } },
        },
      },
      { test: { ...common, name: "isolated", include: ISOLATED } },
    ],
  },
});
