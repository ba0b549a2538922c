#pragma once

#include "app/installed_packs.h"
#include "app/widgets/file_chooser.h"

namespace weightroom {

/// What the user has asked of the installed packs.
struct PackChange {
    enum class Kind : std::uint8_t { none, close, install, remove };

    Kind kind = Kind::none;
    std::string what; ///< The file to install, or the id to remove.
};

/// Lists the installed packs, damaged ones too, and leads to installing and removing them.
class PacksDialog {
public:
    PacksDialog();

    PackChange draw();

private:
    struct Row {
        std::string id;
        std::string title;
        std::string detail;
        std::string trouble;
    };

    void draw_row(const Row& row);
    PackChange draw_list();
    PackChange draw_removal(const Row& row);

    std::vector<Row> rows_;
    std::optional<Row> removing_;
    std::optional<FileChooser> chooser_;
};

} // namespace weightroom
