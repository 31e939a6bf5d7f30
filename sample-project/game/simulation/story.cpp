#include "simulation/story.h"

#include "simulation/plane.h"

namespace demo {

void Story::say_once(kiln::LabelId label) {
    if (!told.contains(label)) {
        told.add(label);
        dialogue.add({label});
    }
}

void Story::notify(kiln::LabelId label, kiln::LabelId creature) {
    notices.remove_if([&](const Line& it) { return it.label == label && it.creature == creature; });
    if (notices.full()) {
        notices.remove_if([&](const Line& it) { return &it == notices.begin(); });
    }
    notices.add({label, creature});
}

void Story::hurry() {
    if (!dialogue.empty()) {
        dialogue[0].seconds =
            dialogue[0].seconds < kTypingSeconds ? kTypingSeconds : kDialogueSeconds;
    }
}

void Story::step() {
    if (!dialogue.empty()) {
        dialogue[0].seconds += kStep;
    }
    for (Line& notice : notices) {
        notice.seconds += kStep;
    }
    dialogue.remove_if([](const Line& it) { return it.seconds > kDialogueSeconds; });
    notices.remove_if([](const Line& it) { return it.seconds > kNoticeSeconds; });
}

}  // namespace demo
