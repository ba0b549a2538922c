#pragma once

// The dialogs of a hand-in: what a student says of themselves, and bringing their work in from a file.

#include "app/screens/preferences.h"
#include "app/widgets/file_chooser.h"
#include "app/window/job.h"
#include "progress/hand_in.h"

namespace weightroom {

/// Asks for the student id and the email, and stores them on a yes.
class StudentDetails {
public:
    /// `exporting` when the hand-in's file is chosen next.
    StudentDetails(Course& course, bool exporting);

    Answer draw();

private:
    void draw_field(std::size_t field, const TextBox& spec);

    Course& course_;
    bool exporting_;
    std::array<TextEdit, 2> fields_;
    std::size_t at_ = 0; ///< The field that has the keyboard.
    bool tried_ = false; ///< Nobody is told that an email is wrong while they are still typing it.
};

/// A hand-in that has been read, and whose work it is to become.
struct AgreedImport {
    std::shared_ptr<const progress::HandIn> hand_in;
    std::string learner;
};

/// Reads a hand-in, shows what is in it, and asks whose it is if that is in doubt. It changes nothing.
class ImportOffer {
public:
    /// With no file, it asks for one.
    ImportOffer(progress::Store& store, const std::optional<std::filesystem::path>& file);

    /// After a yes, `agreed` says what to do. Throws StoreError.
    Answer draw();
    const AgreedImport& agreed() const { return agreed_; }

private:
    void read(const std::filesystem::path& file);
    void follow_reading();
    void draw_contents() const;
    Answer draw_namesake();

    progress::Store& store_;
    std::optional<FileChooser> chooser_;
    std::optional<Job<progress::HandIn>> reading_;
    std::string file_name_;
    std::string trouble_;
    progress::Recipient recipient_;
    TextEdit other_name_;
    AgreedImport agreed_;
};

/// By its name.
bool is_hand_in_file(const std::filesystem::path& file);

} // namespace weightroom
