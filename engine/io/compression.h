#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>

namespace weightroom {

/// The bytes of each of a document's buffers. One that only stands in for compressed data is empty.
using Buffers = std::vector<std::vector<unsigned char>>;

/// Decodes Draco and meshopt data onto the end of `buffers`, and rewrites the document to use it as ordinary
/// views and accessors, with no trace of the extensions. No index changes its meaning. Returns whether
/// anything was decoded. Throws Unreadable, or nlohmann's exception for JSON of the wrong shape.
bool decompress(nlohmann::json& json, Buffers& buffers);

} // namespace weightroom
