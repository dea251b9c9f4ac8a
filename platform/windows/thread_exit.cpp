// Destroys a thread's thread_local objects while their memory is still there.
//
// GCC for MinGW keeps such objects on the heap, under a key of winpthreads, and frees them before its own
// runtime runs their destructors. winpthreads clears keys in the order of their making. So this file takes
// the place of that part of the runtime, with a key that is made before all others.
#include <pthread.h>

#include <new>

namespace morris {
namespace {

/// A thread's objects, as a list with the last made in front.
struct ThreadObject {
  void (*destroy)(void*);
  void* object;
  ThreadObject* earlier;
};

pthread_key_t thread_objects;

// A destructor may make further objects.
void destroy_thread_objects(void* first) {
  ::pthread_setspecific(thread_objects, first);
  while (const auto* last = static_cast<const ThreadObject*>(::pthread_getspecific(thread_objects))) {
    ::pthread_setspecific(thread_objects, last->earlier);
    last->destroy(last->object);
    delete last;
  }
}

[[gnu::constructor(101)]] void make_first_key() {
  ::pthread_key_create(&thread_objects, destroy_thread_objects);
}

}  // namespace
}  // namespace morris

extern "C" int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* /*library*/) noexcept {
  using namespace morris;
  auto* const earlier = static_cast<ThreadObject*>(::pthread_getspecific(thread_objects));
  const auto* added = new (std::nothrow) ThreadObject{destroy, object, earlier};
  return added != nullptr ? ::pthread_setspecific(thread_objects, added) : -1;
}
