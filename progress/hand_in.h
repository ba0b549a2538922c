#pragma once

// A hand-in is all of one learner's work as one file: what an instructor grades, and a backup. Everything
// throws StoreError, and a call that throws has changed nothing.

#include "progress/drills.h"
#include "progress/reviews.h"

namespace weightroom::progress {

inline constexpr std::string_view hand_in_extension = ".weightroom";
inline constexpr std::int64_t hand_in_format = 1;

/// In bytes, packed or unpacked. A whole course comes to a small fraction of it.
inline constexpr std::size_t largest_hand_in = std::size_t{512} << 20U;

/// The settings that hold what a learner has said of themselves.
inline constexpr const char* student_id_key = "student_id";
inline constexpr const char* email_key = "email";

struct Sender {
    std::string name;
    std::string student_id; ///< Empty if they gave none, as is the email.
    std::string email;
    /// Random, and made at their first export. It goes with their work from machine to machine.
    std::string key;
    bool operator==(const Sender&) const = default;
};

/// An attempt, or work in the Sandbox.
struct HandedWork {
    AttemptHeader header;   ///< With no learner.
    std::int64_t model = 0; ///< Which of the hand-in's.
    std::string source;     ///< In the Sandbox, the file's name without its folder. Empty for an attempt.
    bool recent = false;    ///< Among the Sandbox's recent files.
    std::string screen;
    std::string state;
    std::vector<Entry> entries; ///< Each names only the criteria that its Action changed.
};

struct HandIn {
    Sender sender;
    Time exported;
    Settings settings;
    std::vector<Blob> models;
    std::vector<HandedWork> work; ///< Oldest first.
    std::vector<Review> reviews;
    std::vector<DrillAnswer> drills; ///< With those of a check that is under way.
};

// hand_in_file.cpp

std::string packed_hand_in(const HandIn& hand_in);
/// Takes any bytes. The text of what it throws is to follow the file's name: "is cut short. Ask for…".
HandIn unpacked_hand_in(std::string_view bytes);

// hand_in_store.cpp

/// Gives the learner a key if they have none.
HandIn hand_in_of(Store& store, std::string_view learner);

// hand_in_sender.cpp

/// A name, an id or an email as it is compared: without the spaces around it, and without case.
std::string plain_detail(std::string_view text);

/// Why that cannot be a student id, or an email, for the user. Empty when it can, as no text at all can.
std::string why_not_student_id(std::string_view text);
std::string why_not_email(std::string_view text);

/// Whether two hand-ins are one person's. Neither a name nor a key is enough by itself, since people share
/// names, and one student's work can be imported and renamed by another.
bool same_sender(const Sender& one, const Sender& other);

/// As their settings have it.
Sender sender_of(Store& store, std::string_view learner);

/// Whose work a hand-in would become.
struct Recipient {
    std::string learner;
    bool known = false; ///< They are in the store already.
    /// They have its sender's name, but nothing shows that they are the same person.
    bool doubtful = false;
};

Recipient recipient_of(Store& store, const HandIn& hand_in);

// hand_in_import.cpp

struct ImportTally {
    std::size_t added = 0;     ///< Attempts and Sandbox work that were not here.
    std::size_t continued = 0; ///< Those that were, and have gone on since.
    std::size_t branched = 0;  ///< Those that went on differently on the two machines. Both are kept.
    std::size_t reviews = 0;
    std::size_t drills = 0;

    bool nothing() const { return added + continued + branched + reviews + drills == 0; }
};

/// Adds what the learner lacks, and the learner too if they are new. Nothing of theirs is lost.
ImportTally import_hand_in(Store& store, const HandIn& hand_in, std::string_view learner);

} // namespace weightroom::progress
