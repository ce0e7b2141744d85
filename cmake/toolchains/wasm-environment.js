// Lets getenv() see Node's environment; by default it sees a made-up one.
Module['preRun'] = [() => Object.assign(ENV, process.env)];
