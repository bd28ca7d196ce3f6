// Undo and redo.
#include "api/error.h"
#include "api/scene.h"
#include "scene/scene_document.h"

using namespace starwheel;
using api::guarded;

struct starwheel_document {
    SceneDocument history;
};

starwheel_error* starwheel_document_new(const starwheel_scene* scene,
                                        starwheel_document** document) {
    if (document != nullptr) *document = nullptr;
    return guarded(__func__, {{"scene", scene}, {"document", document}}, [&] {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `guarded` has refused null.
        *document = new starwheel_document{SceneDocument(scene->scene)};
        return Failure{};
    });
}

void starwheel_document_free(starwheel_document* document) {
    delete document;
}

starwheel_error* starwheel_document_scene(const starwheel_document* document,
                                          starwheel_scene** copy) {
    if (copy != nullptr) *copy = nullptr;
    return guarded(__func__, {{"document", document}, {"copy", copy}}, [&] {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `guarded` has refused null.
        *copy = new starwheel_scene{document->history.scene(), {}};
        return Failure{};
    });
}

starwheel_error* starwheel_document_change(starwheel_document* document,
                                           const starwheel_scene* scene, int continues) {
    return guarded(__func__, {{"document", document}, {"scene", scene}}, [&] {
        if (continues == 0) document->history.end_gesture();
        document->history.change(scene->scene);
        return Failure{};
    });
}

int starwheel_document_can_undo(const starwheel_document* document) {
    return document != nullptr && document->history.can_undo() ? 1 : 0;
}

int starwheel_document_can_redo(const starwheel_document* document) {
    return document != nullptr && document->history.can_redo() ? 1 : 0;
}

starwheel_error* starwheel_document_undo(starwheel_document* document) {
    return guarded(__func__, {{"document", document}}, [&] {
        document->history.undo();
        return Failure{};
    });
}

starwheel_error* starwheel_document_redo(starwheel_document* document) {
    return guarded(__func__, {{"document", document}}, [&] {
        document->history.redo();
        return Failure{};
    });
}
