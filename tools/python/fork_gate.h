// A child of fork() has only the thread that forked, so a lock that another held would stay held
// for ever. A fork therefore waits until no other thread is inside the engine.

#pragma once

namespace gridreach::python {

// Lives for as long as a call into the engine. Its thread must not hold the GIL.
class InEngine {
 public:
  InEngine();
  ~InEngine();
  InEngine(const InEngine&) = delete;
  InEngine& operator=(const InEngine&) = delete;
};

void RegisterForkGate();

}  // namespace gridreach::python
