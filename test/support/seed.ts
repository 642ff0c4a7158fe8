import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.PATHPACK_SEED ?? 20261225) });
