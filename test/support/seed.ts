import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.PATHPACK_SEED ?? 20261225) });
// A game on this machine must not change what the commands answer.
process.env.PATHPACK_NO_INSTALLED = "1";
