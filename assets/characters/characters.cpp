#include "assets/characters/characters.h"

#include "assets/characters/skeletons.h"
#include "assets/characters/skins.h"
#include "engine/error.h"
#include "engine/text.h"

namespace weightroom {
namespace {

using namespace modelling;

/// What `Make` returns, made by the first thread to ask and then kept.
template <auto Make>
const auto& kept() {
    static const auto made = Make();
    return made;
}

Mesh plain_human() {
    return mesh_of(kept<human_cage>());
}

Mesh seamed_human() {
    return seamed_skin(kept<human_cage>());
}

Mesh armoured_human() {
    return armoured_skin(kept<human_cage>());
}

Mesh sparse_human() {
    return sparse_skin(kept<human_cage>());
}

Skeleton close_up_skeleton() {
    return hand_skeleton(0.01F - stub_length);
}

struct Recipe {
    std::string_view name;
    std::string_view noun;
    const Mesh& (*skin)();
    Skeleton (*skeleton)();
};

const Recipe& recipe_of(Character character) {
    static constexpr std::array<Recipe, all_characters.size()> recipes{{
        {"human", "human", kept<plain_human>, human_skeleton},
        {"hand", "hand", kept<hand_skin>, close_up_skeleton},
        {"tube", "tube", kept<tube_skin>, tube_skeleton},
        {"seamed", "seamed human", kept<seamed_human>, human_skeleton},
        {"armoured", "armoured human", kept<armoured_human>, human_skeleton},
        {"creature", "creature", kept<creature_skin>, creature_skeleton},
        {"sparse", "sparse human", kept<sparse_human>, human_skeleton},
    }};
    return recipes[static_cast<std::size_t>(character)];
}

} // namespace

std::string_view name_of(Character character) {
    return recipe_of(character).name;
}

std::string_view noun_of(Character character) {
    return recipe_of(character).noun;
}

std::optional<Character> builtin_character(std::string_view source) {
    if (!source.starts_with(builtin_prefix)) {
        return std::nullopt;
    }
    const auto character = value_named(all_characters, source.substr(builtin_prefix.size()));
    if (!character) {
        throw InputError(std::string(source) +
                         ": there is no such character. Choose one of: " + names_of(all_characters) + ".");
    }
    return character;
}

Rig make_character(Character character) {
    const Recipe& recipe = recipe_of(character);
    const Mesh& skin = recipe.skin();
    return {skin, recipe.skeleton(), Weights(skin.positions.size())};
}

} // namespace weightroom
