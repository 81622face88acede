package amd.extract.apk.resource;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An element of a binary XML document: a view of its {@code ResXMLTree_attrExt}. */
final class BinaryElement implements Element {
  private static final int ATTRIBUTE_BYTES = 20;

  /** Some that nearly every manifest has, by their ids in {@code android.R.attr}. */
  private static final Map<Integer, String> KNOWN_NAMES =
      Map.of(0x01010003, "name", 0x0101021b, "versionCode", 0x0101020c, "minSdkVersion");

  private final Chunk node;
  private final Values values;
  private final Optional<Chunk> resourceIds;
  private final List<Element> children = new ArrayList<>();

  BinaryElement(Chunk node, Values values, Optional<Chunk> resourceIds) {
    this.node = node;
    this.values = values;
    this.resourceIds = resourceIds;
  }

  void add(Element child) {
    children.add(child);
  }

  /** Adds what its attributes have that misleads tools which go by names, or by a fixed size. */
  void findOddities(Set<String> oddities) {
    StringPool strings = values.strings();
    for (int at : attributes().toArray()) {
      if (node.u16(node.headerSize() + 10) != ATTRIBUTE_BYTES) {
        oddities.add("attribute records of an odd size");
      }
      Optional<String> name =
          at > node.bytes().limit() - ATTRIBUTE_BYTES
              ? Optional.empty()
              : strings.get(node.i32(at + 4));
      if (name.isEmpty()
          || strings.lacks(node.i32(at))
          || strings.lacks(node.i32(at + 8))
          || values.lacksString(node, at + 12)) {
        oddities.add("attribute that points outside its pool");
      } else if (name.get().isBlank()
          || !name.get()
              .equals(KNOWN_NAMES.getOrDefault(resourceId(node.i32(at + 4)), name.get()))) {
        oddities.add("blank or false attribute name");
      }
    }
  }

  @Override
  public String tag() {
    return values.strings().get(node.i32(node.headerSize() + 4)).orElse("");
  }

  @Override
  public Stream<Element> children() {
    return children.stream();
  }

  @Override
  public Optional<Value> attribute(int resourceId) {
    return attributes()
        .filter(at -> resourceId(node.i32(at + 4)) == resourceId)
        .boxed()
        .findFirst()
        .flatMap(at -> values.at(node, at + 12));
  }

  @Override
  public Optional<String> plainAttribute(String name) {
    StringPool strings = values.strings();
    return attributes()
        .filter(
            at ->
                strings.get(node.i32(at)).orElse("").isEmpty()
                    && strings.get(node.i32(at + 4)).orElse("").equals(name))
        .boxed()
        .findFirst()
        .flatMap(
            at ->
                strings
                    .get(node.i32(at + 8))
                    .or(() -> values.at(node, at + 12).flatMap(Value::literal)));
  }

  /** The offset of each {@code ResXMLTree_attribute}. The file says how large they are. */
  private IntStream attributes() {
    int extension = node.headerSize();
    int start = extension + node.u16(extension + 8);
    int size = node.u16(extension + 10);
    int count = node.u16(extension + 12);
    // The first that starts past the node is kept, since whoever reads it must fail.
    int fitting = size == 0 ? 1 : Math.max(0, node.bytes().limit() - start) / size + 1;
    return IntStream.range(0, Math.min(fitting, count)).map(i -> start + i * size);
  }

  private int resourceId(int nameIndex) {
    return resourceIds
        .filter(
            map ->
                nameIndex >= 0
                    && nameIndex < (map.bytes().limit() - map.headerSize()) / Integer.BYTES)
        .map(map -> map.i32(map.headerSize() + Integer.BYTES * nameIndex))
        .orElse(0);
  }
}
