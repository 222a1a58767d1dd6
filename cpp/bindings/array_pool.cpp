#include "bindings/array_pool.hpp"

#include <pybind11/numpy.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <mutex>

#include "linalg/buffer.hpp"

namespace raphson::bindings {
namespace array_pool {
namespace {

// NumPy's PyDataMem_Handler, version 1, and the places of its two functions in the C API.
struct Handler {
  char name[127];
  std::uint8_t version;
  void* context;
  void* (*malloc)(void*, std::size_t);
  void* (*calloc)(void*, std::size_t, std::size_t);
  void* (*realloc)(void*, void*, std::size_t);
  void (*free)(void*, void*, std::size_t);
};
constexpr int kSetHandler = 304, kGetHandler = 305;
constexpr const char* kCapsule = "mem_handler";

void** numpy_api() {
  const py::object table = py::detail::import_numpy_core_submodule("multiarray").attr("_ARRAY_API");
  return static_cast<void**>(PyCapsule_GetPointer(table.ptr(), nullptr));
}

// It lasts as long as any array that was made under it, and leaves the small ones to the handler before it.
class Pool {
 public:
  explicit Pool(py::object inner)
      : owner_(std::move(inner)),
        inner_(*static_cast<Handler*>(PyCapsule_GetPointer(owner_.ptr(), kCapsule))) {}

  static Pool& of(void* context) { return *static_cast<Pool*>(context); }

  void close() {
    const std::scoped_lock lock(mutex_);
    open_ = false;
    for (const Block& block : blocks_) {
      if (!block.busy) discard_if_pinned(block);
    }
    std::erase_if(blocks_, [](const Block& block) { return !block.busy; });
  }

  Handler handler{"raphson",
                  1,
                  this,
                  [](void* pool, std::size_t bytes) { return of(pool).take(bytes); },
                  [](void* pool, std::size_t count, std::size_t size) {
                    return of(pool).inner_.calloc(of(pool).inner_.context, count, size);
                  },
                  [](void* pool, void* memory, std::size_t bytes) { return of(pool).resize(memory, bytes); },
                  [](void* pool, void* memory, std::size_t bytes) { of(pool).give_back(memory, bytes); }};

 private:
  static constexpr std::size_t kLeast = 1 << 14, kMost = 1 << 22, kMostHeld = 1 << 26, kMostBlocks = 128;
  static constexpr std::size_t kChunk = 24 << 20, kBlocksInChunk = 24;

  struct Block {
    std::shared_ptr<void> chunk;
    void* memory;
    std::size_t bytes;
    bool busy;
  };

  void* take(std::size_t bytes) noexcept {
    if (bytes >= kLeast && bytes <= kMost) {
      const std::scoped_lock lock(mutex_);
      const auto fits = [&](const Block& block) { return !block.busy && block.bytes == bytes; };
      auto found = std::ranges::find_if(blocks_, fits);
      if (found == blocks_.end() && add_chunk(bytes)) found = std::ranges::find_if(blocks_, fits);
      if (found != blocks_.end()) {
        found->busy = true;
        return found->memory;
      }
    }
    return inner_.malloc(inner_.context, bytes);
  }

  // Many blocks at once, so that large ones share huge pages. Those that are never touched cost nothing, and
  // glibc, which keeps twice the largest block that it has been given back, then keeps a whole solve's
  // memory.
  bool add_chunk(std::size_t bytes) noexcept try {
    if (!open_ || held_ > kMostHeld || blocks_.size() > kMostBlocks) return false;
    const std::size_t stride = (bytes + 63) / 64 * 64, count = std::min(kChunk / stride, kBlocksInChunk);
    const std::shared_ptr<void> chunk = allocate(count * stride);
    for (std::size_t k = 0; k < count; ++k) {
      blocks_.push_back({chunk, static_cast<std::byte*>(chunk.get()) + k * stride, bytes, false});
    }
    held_ += count * stride;
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }

  // An array that the model has kept holds its whole chunk, but need not hold the other blocks' pages.
  void discard_if_pinned(const Block& block) const {
    const auto pins = [&](const Block& other) { return other.busy && other.chunk == block.chunk; };
    if (std::ranges::none_of(blocks_, pins)) return;
    static const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    void* first = block.memory;
    std::size_t bytes = block.bytes;
    if (std::align(page, page, first, bytes) != nullptr) madvise(first, bytes / page * page, MADV_DONTNEED);
  }

  // Zero for memory that is not the pool's.
  std::size_t size_of(void* memory) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(blocks_, memory, &Block::memory);
    return found == blocks_.end() ? 0 : found->bytes;
  }

  void* resize(void* memory, std::size_t bytes) {
    const std::size_t old = size_of(memory);
    if (old == 0) return inner_.realloc(inner_.context, memory, bytes);
    void* moved = inner_.malloc(inner_.context, bytes);
    if (moved == nullptr) return nullptr;
    std::memcpy(moved, memory, std::min(old, bytes));
    give_back(memory, old);
    return moved;
  }

  void give_back(void* memory, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(blocks_, memory, &Block::memory);
    if (found == blocks_.end()) return inner_.free(inner_.context, memory, bytes);
    found->busy = false;
    if (open_) return;
    discard_if_pinned(*found);
    blocks_.erase(found);
  }

  py::object owner_;
  const Handler& inner_;
  std::mutex mutex_;
  std::vector<Block> blocks_;
  std::size_t held_ = 0;
  bool open_ = true;
};

Pool& pool_in(PyObject* capsule) {
  return Pool::of(static_cast<Handler*>(PyCapsule_GetPointer(capsule, kCapsule))->context);
}

}  // namespace
}  // namespace array_pool

ArrayPool::ArrayPool() {
  static void** api = nullptr;  // guarded by the GIL
  if (api == nullptr) api = array_pool::numpy_api();
  set_handler_ = reinterpret_cast<PyObject* (*)(PyObject*)>(api[array_pool::kSetHandler]);
  previous_ =
      py::reinterpret_steal<py::object>(reinterpret_cast<PyObject* (*)()>(api[array_pool::kGetHandler])());
  if (!previous_) throw py::error_already_set();
  auto pool = std::make_unique<array_pool::Pool>(previous_);
  handler_ = py::capsule(&pool->handler, array_pool::kCapsule,
                         [](PyObject* capsule) { delete &array_pool::pool_in(capsule); });
  std::ignore = pool.release();
  if (!install(handler_)) throw py::error_already_set();
}

ArrayPool::~ArrayPool() {
  if (!install(previous_)) PyErr_Clear();
  array_pool::pool_in(handler_.ptr()).close();
}

bool ArrayPool::install(py::handle handler) const {
  PyObject* replaced = set_handler_(handler.ptr());
  Py_XDECREF(replaced);
  return replaced != nullptr;
}

}  // namespace raphson::bindings
