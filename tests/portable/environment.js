// Shows Node's environment to the tests, which read their shard and their seed from it.
Module.preRun = () => Object.assign(ENV, process.env);
