package amd.extract.apk.resource;

import java.util.Optional;
import java.util.stream.Stream;

/** An element of a compiled XML document, in an APK's binary form or in an app bundle's. */
public interface Element {
  /** Its name, without a namespace. */
  String tag();

  /** The elements directly under it. */
  Stream<Element> children();

  /** Those with one name. */
  default Stream<Element> children(String tag) {
    return children().filter(child -> child.tag().equals(tag));
  }

  /** The attribute with a resource id, whatever name the file gives it. */
  Optional<Value> attribute(int resourceId);

  /** The text of an attribute that has no namespace, as {@code package} has none. */
  Optional<String> plainAttribute(String name);
}
