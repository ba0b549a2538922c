#pragma once

#include "app/course.h"

namespace weightroom {

/// A course of this pack alone, whose work goes into that store. Throws InputError if it cannot be made.
std::unique_ptr<Course> open_scratch_course(Pack pack, const std::filesystem::path& store);

} // namespace weightroom
