#include "exercises/dealing.h"

#include <algorithm>

#include "engine/lower_case.h"

namespace weightroom {
namespace {

std::string without_spaces(std::string_view text) {
    std::string bare = lower_case(text);
    std::erase_if(bare, [](unsigned char letter) { return letter <= ' '; });
    return bare;
}

/// FNV-1a, and then a mix so that the low bits depend on all the others. Stored attempts count on it, so it
/// never changes.
std::uint64_t stable_hash(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
    }
    return hash ^ (hash >> 32U);
}

} // namespace

bool is_prerequisite(const Lesson& earlier, const Lesson& lesson) {
    return std::ranges::any_of(lesson.prerequisites, [&](const std::string& name) {
        return name == full_id(earlier) || (name == earlier.id && earlier.pack == lesson.pack);
    });
}

std::string variant_title(const Lesson& lesson, Seed seed) {
    const Variant& variant = lesson.variant(seed);
    const auto earlier = std::ranges::count(lesson.variants.data(), &variant, false, &Variant::example);
    return variant.example ? "Worked example" : "Variant " + std::to_string(earlier + 1);
}

Seed dealt_seed(const Lesson& lesson, Seed seed) {
    for (std::size_t tried = 0; tried < lesson.variants.size() && lesson.variant(seed).example; ++tried) {
        ++seed;
    }
    return seed;
}

Seed first_seed(const Pack& pack, const Lesson& lesson, std::string_view student_id, std::string_view name) {
    if (!pack.marking.personal_variants) {
        return dealt_seed(lesson, 0);
    }
    constexpr std::uint64_t rounds = 100'000; // Short enough to read out.
    const std::string id = without_spaces(student_id);
    const std::uint64_t hash = stable_hash(full_id(lesson) + "/" + (id.empty() ? without_spaces(name) : id));
    // Each graded variant is as likely as another, wherever the examples stand among them.
    std::vector<Seed> graded;
    const auto variants = static_cast<Seed>(lesson.variants.size());
    for (Seed seed = 0; seed < variants; ++seed) {
        if (!lesson.variant(seed).example) {
            graded.push_back(seed);
        }
    }
    return graded.empty()
               ? 0
               : static_cast<Seed>(hash / graded.size() % rounds) * variants + graded[hash % graded.size()];
}

} // namespace weightroom
