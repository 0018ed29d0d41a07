import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.LIFELAB_TEST_SEED ?? 1103) });
