#pragma once

#include <memory>
#include <utility>

namespace starwheel {

// Owns an object of any class derived from Base, and copies it when it is copied, as C++26's
// std::polymorphic does. Moving it leaves the object where it is.
template <class Base>
class Polymorphic {
public:
    template <class Derived>
    explicit Polymorphic(std::in_place_type_t<Derived> /*type*/)
        : object_(std::make_unique<Derived>()),
          copy_([](const Base& base) -> std::unique_ptr<Base> {
              return std::make_unique<Derived>(static_cast<const Derived&>(base));
          }) {}
    Polymorphic(const Polymorphic& other)
        : object_(other.object_ ? other.copy_(*other) : nullptr), copy_(other.copy_) {}
    Polymorphic(Polymorphic&&) noexcept = default;
    Polymorphic& operator=(Polymorphic other) noexcept {
        object_ = std::move(other.object_);
        copy_ = other.copy_;
        return *this;
    }
    ~Polymorphic() = default;

    Base& operator*() { return *object_; }
    const Base& operator*() const { return *object_; }
    Base* operator->() { return object_.get(); }
    const Base* operator->() const { return object_.get(); }

private:
    std::unique_ptr<Base> object_;
    std::unique_ptr<Base> (*copy_)(const Base&);
};

}  // namespace starwheel
