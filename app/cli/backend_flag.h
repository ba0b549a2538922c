#pragma once

#include "app/cli/command.h"
#include "engine/io/model.h"
#include "gpu/choose.h"

namespace weightroom::cli {

Flag backend_flag(BackendChoice& choice, std::string help);

/// For one command on a mesh of this size. Under `automatic`, a small mesh does not wait for CUDA to start.
std::unique_ptr<Backend> backend_for(BackendChoice choice, std::size_t vertices);

/// Adds to the model's warnings why the work left CUDA, if it did.
void note_fallback(const Backend& backend, Model& model);

} // namespace weightroom::cli
