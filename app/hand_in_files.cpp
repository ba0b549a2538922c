#include "app/hand_in_files.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "app/open_work.h"
#include "engine/io/file.h"
#include "engine/text.h"
#include "exercises/saved_limits.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// A school's zip, and the zip that a student made of their own file.
constexpr std::size_t most_zips_deep = 2;

[[noreturn]] void fail_as_too_large(const HandInPlace& place) {
    throw InputError(fmt::format("{} is over {} MB, which no hand-in is. Check that it is the right file.",
                                 place.title(), progress::largest_hand_in >> 20U));
}

std::string bytes_at(const HandInPlace& place);

/// A zip on disk, or inside another.
class HandInZip {
public:
    explicit HandInZip(HandInPlace place) : place_(std::move(place)) {
        if (place_.members.empty()) {
            zip_.reset(zip_open(place_.file.c_str(), ZIP_RDONLY, nullptr));
        } else {
            bytes_ = bytes_at(place_);
            zip_source_t* source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, nullptr);
            zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
            if (!zip_) {
                zip_source_free(source);
            }
        }
        if (!zip_) {
            throw InputError(
                fmt::format("{} is not a whole zip, or cannot be read. Download it again.", place_.title()));
        }
    }

    std::vector<std::string> names() const {
        std::vector<std::string> names;
        const zip_int64_t count = zip_get_num_entries(zip_.get(), 0);
        for (zip_int64_t index = 0; index < count; ++index) {
            const char* name = zip_get_name(zip_.get(), static_cast<zip_uint64_t>(index), ZIP_FL_ENC_GUESS);
            names.emplace_back(name != nullptr ? name : "");
        }
        return names;
    }

    /// The size that the zip declares is not believed.
    std::string read(const HandInPlace& member) const {
        const auto unreadable = [&](const char* cause) {
            return InputError(
                fmt::format("{} cannot be unzipped: {}. Download the zip again, or unzip it first.",
                            member.title(), cause));
        };
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
            zip_fopen(zip_.get(), member.members.back().c_str(), ZIP_FL_ENC_GUESS), zip_fclose);
        if (!file) {
            throw unreadable(zip_strerror(zip_.get()));
        }
        std::string bytes;
        std::string piece(std::size_t{1} << 16U, '\0');
        while (const zip_int64_t size = zip_fread(file.get(), piece.data(), piece.size())) {
            if (size < 0) {
                throw unreadable(zip_file_strerror(file.get()));
            }
            if (bytes.size() + static_cast<std::size_t>(size) > progress::largest_hand_in) {
                fail_as_too_large(member);
            }
            bytes.append(piece, 0, static_cast<std::size_t>(size));
        }
        return bytes;
    }

private:
    HandInPlace place_;
    std::string bytes_;
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip_{nullptr, zip_discard};
};

std::string bytes_at(const HandInPlace& place) {
    if (!place.members.empty()) {
        return HandInZip({place.file, {place.members.begin(), place.members.end() - 1}}).read(place);
    }
    std::error_code unknown;
    if (const std::uintmax_t size = fs::file_size(place.file, unknown);
        !unknown && size > progress::largest_hand_in) {
        fail_as_too_large(place);
    }
    return read_file(place.file);
}

/// What macOS and Windows leave beside the files, and a zip's folders.
bool is_system_litter(const fs::path& name) {
    const std::string last = name.filename().string();
    return last.empty() || last.starts_with('.') || last == "Thumbs.db" || last == "desktop.ini" ||
           std::ranges::count(name, "__MACOSX") > 0;
}

class HandInFinder {
public:
    FoundHandIns found;

    /// A file that is named is taken for a hand-in, whatever it is called.
    void add(const HandInPlace& place, bool named) {
        std::error_code unknown;
        if (!seen_.emplace(fs::weakly_canonical(place.file, unknown), place.members).second) {
            return;
        }
        const std::string extension =
            lower_case_extension(place.members.empty() ? place.file : fs::path(place.members.back()));
        if (extension == ".zip" && place.members.size() < most_zips_deep) {
            add_zip(place);
        } else if (named || extension == progress::hand_in_extension) {
            found.places.push_back(place);
        } else {
            found.passed_over.push_back(place.title());
        }
    }

    void add_folder(const fs::path& folder) {
        std::error_code error;
        std::set<fs::path> entries;
        for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            entries.insert(entry->path());
        }
        if (error) {
            found.unread.push_back(
                {folder.string(), fmt::format("{} cannot be read: {}. Check its permissions.",
                                              folder.string(), error.message())});
        }
        for (const fs::path& entry : entries) {
            if (is_system_litter(entry.filename())) {
                continue;
            }
            if (fs::is_directory(fs::symlink_status(entry, error))) {
                add_folder(entry);
            } else {
                add({entry}, false);
            }
        }
    }

private:
    void add_zip(const HandInPlace& zip) {
        try {
            std::set<std::string> names;
            for (const std::string& name : HandInZip(zip).names()) {
                HandInPlace member = zip;
                member.members.push_back(name);
                if (is_system_litter(name)) {
                    continue;
                }
                if (names.insert(name).second) {
                    add(member, false);
                } else {
                    found.unread.push_back(
                        {member.title(), member.title() +
                                             " is in its zip twice, and only the first was read. Unzip it, "
                                             "keeping both."});
                }
            }
        } catch (const InputError& error) {
            found.unread.push_back({zip.title(), error.what()});
        }
    }

    std::set<std::pair<fs::path, std::vector<std::string>>> seen_;
};

bool is_modest(const progress::HandIn& hand_in) {
    const auto modest_entry = [](const progress::Entry& entry) {
        return is_modest_json(entry.action.json) &&
               (!entry.checkpoint || is_modest_cbor(entry.checkpoint->weights));
    };
    return std::ranges::all_of(hand_in.models, is_modest_cbor) &&
           std::ranges::all_of(hand_in.work, [&](const progress::HandedWork& work) {
               return is_modest_json(work.state) && is_modest_json(work.screen) &&
                      std::ranges::all_of(work.entries, modest_entry);
           });
}

progress::HandIn hand_in_from(std::string_view bytes, const std::string& title) {
    try {
        progress::HandIn hand_in = progress::unpacked_hand_in(bytes);
        if (!is_modest(hand_in)) {
            throw progress::StoreError(
                "is damaged: it holds work that Weightroom did not save. Export it again from Weightroom.");
        }
        return hand_in;
    } catch (const progress::StoreError& error) {
        throw InputError(fmt::format("{} {}", title, error.what()));
    }
}

} // namespace

std::string HandInPlace::title() const {
    std::string title = file.string();
    for (const std::string& member : members) {
        title.append(": ").append(member);
    }
    return title;
}

FoundHandIns find_hand_ins(std::span<const fs::path> paths) {
    HandInFinder finder;
    for (const fs::path& path : paths) {
        std::error_code unknown;
        if (fs::is_directory(path, unknown)) {
            finder.add_folder(path);
        } else if (fs::exists(path, unknown)) {
            finder.add({path}, true);
        } else {
            throw InputError(fmt::format(
                "{}: there is no such file or folder. Name a hand-in, or a folder or a zip of them.",
                path.string()));
        }
    }
    return std::move(finder.found);
}

progress::HandIn read_hand_in(const HandInPlace& place) {
    return hand_in_from(bytes_at(place), place.title());
}

std::size_t export_hand_in(progress::Store& store, std::string_view learner, const fs::path& file,
                           Task& task) {
    const std::string bytes =
        using_store([&] { return progress::packed_hand_in(progress::hand_in_of(store, learner)); });
    task.report(0.8F); // Packing is most of the work.
    try {
        hand_in_from(bytes, "it");
    } catch (const InputError&) {
        // The student hears of it now, and not from their instructor after the deadline.
        throw InputError(fmt::format(
            "{} was not written, as it could not have been read: the work of {} is over {} MB, or is "
            "damaged. `weightroom doctor` checks the store, and a complete copy has no limit.",
            file.string(), learner, progress::largest_hand_in >> 20U));
    }
    task.report(1);
    replace_file(file, bytes);
    return bytes.size();
}

std::string size_text(std::size_t bytes) {
    const double kilobytes = std::ceil(static_cast<double>(bytes) / 1000);
    return kilobytes < 1000 ? fmt::format("{:.0f} kB", kilobytes)
                            : fmt::format("{:.1f} MB", kilobytes / 1000);
}

std::string import_text(const progress::ImportTally& tally) {
    std::string text;
    const auto say = [&](std::size_t count, std::string_view one, std::string_view many) {
        if (count > 0) {
            text.append(text.empty() ? "" : " ").append(counted(count, one, many));
        }
    };
    say(tally.added, "attempt was added.", "attempts were added.");
    say(tally.continued, "attempt was brought up to date.", "attempts were brought up to date.");
    say(tally.branched, "attempt had gone on differently here, so both versions are kept.",
        "attempts had gone on differently here, so both versions of each are kept.");
    say(tally.reviews, "review was added.", "reviews were added.");
    say(tally.drills, "drill answer was added.", "drill answers were added.");
    return tally.nothing() ? "It holds no work that was not here already." : text;
}

} // namespace weightroom
