#include "engine/io/import/fbx_survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <vector>

#include "engine/io/import/statements.h"
#include "engine/io/limits.h"
#include "engine/io/unreadable.h"

namespace weightroom {
namespace {

using namespace std::string_view_literals;

Unreadable cut_off() {
    return Unreadable("the file is cut off part of the way through. Copy or download it again.");
}

/// What the two forms of FBX have in common.
class Survey {
public:
    static void note_version(std::size_t version) {
        constexpr std::size_t oldest = 7100;
        if (version < oldest) {
            throw Unreadable(
                "this FBX file is older than version 7.1 (2011). Export it as FBX 2013 or later, "
                "or as glTF 2.0 (.glb).");
        }
    }

    /// `owner` is the class of the object that holds it; a blend shape has "Vertices" too.
    void note_array(std::string_view owner, std::string_view name, std::size_t count, std::size_t item_size) {
        check_limit(count, byte_limit);
        check_limit(bytes_ += count * item_size, byte_limit);
        if (owner == "Mesh" && name == "Vertices") {
            check_limit(vertices_ += count / 3, vertex_limit);
        } else if (name == "PolygonVertexIndex") {
            check_limit(triangles_ += count / 3, triangle_limit);
        }
    }

    /// `name` views the file's bytes.
    void note_model(std::string_view name, std::string_view kind) {
        models_.emplace_back(name, kind == "LimbNode" || kind == "Limb");
    }

    FbxSurvey result(std::string_view bytes) const {
        FbxSurvey survey{std::string(bytes)};
        std::set<std::string> taken;
        std::size_t serial = 0;
        for (const auto& model : models_) {
            std::string name(model.first);
            for (int tries = 0; !taken.insert(name).second && tries < stand_in_letters; ++tries) {
                name = stand_in(name.size(), serial++);
            }
            if (name != model.first) {
                survey.bytes.replace(static_cast<std::size_t>(model.first.data() - bytes.data()), name.size(),
                                     name);
                survey.real_names.emplace(name, model.first);
            }
            if (model.second) {
                survey.bones.insert(name);
                check_limit(survey.bones.size(), joint_limit);
            }
        }
        return survey;
    }

private:
    static constexpr int stand_in_letters = 128;

    /// Of the same length, since a binary file is full of offsets; and of bytes that mean nothing to FBX.
    static std::string stand_in(std::size_t length, std::size_t serial) {
        std::string name;
        for (; name.size() < length; serial /= stand_in_letters) {
            name += static_cast<char>(stand_in_letters + serial % stand_in_letters);
        }
        return name;
    }

    std::vector<std::pair<std::string_view, bool>> models_; ///< Each name, and whether it is a bone's.
    std::size_t bytes_ = 0;
    std::size_t vertices_ = 0;
    std::size_t triangles_ = 0;
};

/// A binary file is a tree of records: where it ends, how many values it has and their length, a name, the
/// values, and its children.
class BinarySurvey {
public:
    explicit BinarySurvey(std::string_view bytes) : bytes_(bytes) {}

    Survey run() && {
        constexpr std::size_t signature_size = 23;
        constexpr std::size_t first_wide_version = 7500;
        take(signature_size);
        const std::size_t version = number(4);
        Survey::note_version(version);
        word_size_ = version >= first_wide_version ? 8 : 4;
        while (record(0, "")) {
        }
        return std::move(survey_);
    }

private:
    std::string_view take(std::size_t size) {
        if (size > bytes_.size() - at_) {
            throw cut_off();
        }
        at_ += size;
        return bytes_.substr(at_ - size, size);
    }

    std::size_t number(std::size_t size) {
        std::uint64_t value = 0;
        std::memcpy(&value, take(size).data(), size);
        return value;
    }

    /// Steps over one value, and gives it if it is a text.
    std::string_view value(std::string_view owner, std::string_view name) {
        const char type = take(1).front();
        if (type == 'S' || type == 'R') {
            return take(number(4));
        }
        const auto is_one_of = [&](std::string_view types) {
            return types.find(type) != std::string_view::npos;
        };
        const std::size_t size = is_one_of("DLdl") ? 8 : is_one_of("FIfi") ? 4 : type == 'Y' ? 2 : 1;
        if (is_one_of("dlfibc")) {
            survey_.note_array(owner, name, number(4), size);
            take(4);
            take(number(4));
        } else {
            take(size);
        }
        return {};
    }

    /// False for the empty record that ends a list.
    bool record(int depth, std::string_view owner) {
        constexpr int deepest = 64;
        const std::size_t end = number(word_size_);
        const std::size_t count = number(word_size_);
        take(word_size_);
        const std::string_view name = take(number(1));
        if (end == 0) {
            return false;
        }
        if (end > bytes_.size()) {
            throw cut_off();
        }
        // An object's values are its number, its name and its class.
        std::array<std::string_view, 3> texts;
        for (std::size_t at = 0; at < count && at_ < end; ++at) {
            texts[std::min<std::size_t>(at, 2)] = value(owner, name);
        }
        if (at_ > end || depth > deepest) {
            throw damaged("its FBX records do not fit inside each other");
        }
        if (name == "Model") {
            survey_.note_model(texts[1].substr(0, texts[1].find("\0\1"sv)), texts[2]);
        }
        while (at_ < end && record(depth + 1, texts[2])) {
        }
        at_ = std::max(at_, end);
        return true;
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    std::size_t word_size_ = 4;
    Survey survey_;
};

std::size_t leading_count(std::string_view digits) {
    std::size_t count = 0;
    const bool huge =
        std::from_chars(digits.begin(), digits.end(), count).ec == std::errc::result_out_of_range;
    return huge ? SIZE_MAX : count;
}

/// The texts between double quotes.
std::vector<std::string_view> quoted_in(std::string_view line) {
    std::vector<std::string_view> texts;
    for (std::size_t open = line.find('"'); open != std::string_view::npos;) {
        const std::size_t close = line.find('"', open + 1);
        texts.push_back(line.substr(open + 1, close - open - 1));
        open = close == std::string_view::npos ? close : line.find('"', close + 1);
    }
    return texts;
}

/// Lines such as `Model: 12, "Model::hip", "LimbNode" {` and `Vertices: *24 {`.
Survey survey_text(std::string_view text) {
    constexpr auto model_prefix = "Model::"sv;
    Survey survey;
    std::string_view owner;
    bool connected = false;
    int depth = 0;
    for (Statements line(text); line.next();) {
        const std::string_view name = line.keyword().substr(0, line.keyword().find(':'));
        const std::string_view first = line.words().empty() ? "" : line.words().front();
        if (name.starts_with(';')) {
            continue;
        }
        const std::string_view last = line.words().empty() ? name : line.words().back();
        depth += static_cast<int>(last.ends_with('{')) - static_cast<int>(last.ends_with('}'));
        connected |= name == "Connections" && depth > 0;
        if (first.starts_with('*')) {
            survey.note_array(owner, name, leading_count(first.substr(1)), sizeof(float));
        } else if (name == "FBXVersion") {
            Survey::note_version(leading_count(first));
        } else if (name == "Model" || name == "Geometry") {
            const std::vector<std::string_view> texts = quoted_in(line.from_word(0));
            if (texts.size() == 2 && name == "Geometry") {
                owner = texts[1];
            } else if (texts.size() == 2) {
                survey.note_model(
                    texts[0].substr(texts[0].starts_with(model_prefix) ? model_prefix.size() : 0), texts[1]);
            }
        }
    }
    if (depth > 0 || !connected) {
        throw cut_off();
    }
    return survey;
}

} // namespace

FbxSurvey survey_fbx(std::string_view bytes) {
    return (bytes.starts_with("Kaydara") ? BinarySurvey(bytes).run() : survey_text(bytes)).result(bytes);
}

} // namespace weightroom
