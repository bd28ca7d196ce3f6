import type { Api, Core } from "../src/core.js";
import type { Heap } from "../src/heap.js";

/** What the studio's module has beyond the element's. See starwheel.h and wasm/studio. Pointers are numbers. */
export interface StudioApi extends Api {
    starwheel_preset_at(index: number): number;
    starwheel_scene_toml(scene: number): number;
    starwheel_scene_reset(scene: number, key: number): number;
    starwheel_scene_addable_effect_at(scene: number, index: number): number;
    starwheel_scene_add_layer(scene: number, effect: number): number;
    starwheel_scene_duplicate_layer(scene: number, layer: number): number;
    starwheel_scene_move_layer(scene: number, layer: number, to: number): number;
    starwheel_scene_remove_layer(scene: number, layer: number): number;
    starwheel_slider_position(parameter: number, value: number): number;
    starwheel_slider_value(parameter: number, position: number): number;
    starwheel_document_new(scene: number, out: number): number;
    starwheel_document_free(document: number): void;
    starwheel_document_scene(document: number, out: number): number;
    starwheel_document_change(document: number, scene: number, continues: number): number;
    starwheel_document_can_undo(document: number): number;
    starwheel_document_can_redo(document: number): number;
    starwheel_document_undo(document: number): number;
    starwheel_document_redo(document: number): number;
    studio_motion(scene: number, key: number): number;
    studio_motion_set(scene: number, key: number, index: number, value: number): number;
    studio_clip_new(scene: number, assets: number, kind: number, transparent: number, seconds: number, out: number): number;
    studio_clip_fit_gif(clip: number, isSizeDefault: number, isFpsChosen: number, out: number): number;
    studio_clip_free(clip: number): void;
    studio_clip_plan(clip: number): number;
    studio_clip_draw(clip: number): number;
    studio_clip_forget_assets(clip: number): void;
    studio_clip_pack(clip: number, out: number): number;
    studio_clip_packed_size(clip: number): number;
    studio_clip_cut_seconds(clip: number): number;
}

type Assets = Parameters<Core["call"]>[1];

/** As `Core.call`. */
export function call<T>(core: Core, work: (api: StudioApi, heap: Heap) => T): T {
    return core.call((api, heap) => work(api as StudioApi, heap));
}

/** As `Core.attempt`. */
export function attempt(core: Core, work: (api: StudioApi, heap: Heap, out: number) => number, assets?: Assets): number {
    return core.attempt((api, heap, out) => work(api as StudioApi, heap, out), assets);
}
