// What the module imports from the page; src/wasm.ts supplies it.
#pragma once

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name))) name
