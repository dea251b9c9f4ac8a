// Reads any bytes as a bundle's directory, and then the tables that it lists. The checksums and the
// compression would stop nearly every input at the door, so they are added here.
#include "db/bundle/bundle.hpp"
#include "db/format/codec.hpp"
#include "db/format/table_file.hpp"

namespace {

using namespace morris;

/// The pages of a content that goes on with zeros.
class FuzzedPages final : public PageSource {
 public:
  explicit FuzzedPages(std::vector<std::uint8_t> content) : content_(std::move(content)) {}

  void read(std::uint64_t number, std::span<Page> out) const override {
    for (Page& page : out) {
      const Bytes rest = Bytes(content_).subspan(std::min(number * page_content_bytes, content_.size()));
      page = {};
      std::ranges::copy(rest.first(std::min(rest.size(), page_content_bytes)), page.begin());
      seal(page, 0, number++);
    }
  }
  [[nodiscard]] bool is_stale() const override { return false; }

 private:
  std::vector<std::uint8_t> content_;
};

/// The input's first two bytes give the size of the tables' bodies.
void read_all(Bytes input) {
  const Bytes stored = compress(input.subspan(2), Content::values, Effort::fast);
  const auto header =
      encode(BundleHeader{.content_bytes = bundle_header_bytes + stored.size() + input[0] + 256UL * input[1],
                          .stored_directory_bytes = static_cast<std::uint32_t>(stored.size()),
                          .directory_bytes = static_cast<std::uint32_t>(input.size() - 2)});
  std::vector<std::uint8_t> content(header.begin(), header.end());
  content.insert(content.end(), stored.begin(), stored.end());
  const auto bundle = std::make_shared<Bundle>("input", std::make_shared<FuzzedPages>(std::move(content)));
  for (const auto& [file, member] : bundle->directory().members) {
    const std::unique_ptr<ByteSource> source = bundle->open(file);
    std::vector<std::uint8_t> bytes(source->size() + 1);
    if (source->read(0, bytes) != source->size()) __builtin_trap();
    static_cast<void>(TableFile(bundle->open(file)).sections());
  }
  static_cast<void>(bundle->game());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                      std::size_t size) {  // NOLINT(*-identifier-naming)
  try {
    if (size >= 2) read_all({data, size});
  } catch (const DamagedTable&) {  // NOLINT(*-empty-catch): refusing is a right answer
  }
  return 0;
}
