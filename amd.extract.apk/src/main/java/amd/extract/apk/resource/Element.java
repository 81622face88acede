package amd.extract.apk.resource;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An element of a binary XML document: a view of its {@code ResXMLTree_attrExt}. */
public final class Element {
  private static final int RESOURCE_MAP = 0x0180;
  private static final int FIRST_NODE = 0x0100;
  private static final int START_ELEMENT = 0x0102;
  private static final int END_ELEMENT = 0x0103;
  private static final int LAST_NODE = 0x017f;

  private final Chunk node;
  private final Values values;
  private final Optional<Chunk> resourceIds;
  private final List<Element> children = new ArrayList<>();

  private Element(Chunk node, Values values, Optional<Chunk> resourceIds) {
    this.node = node;
    this.values = values;
    this.resourceIds = resourceIds;
  }

  /**
   * A document's root. Like Android, this ignores the document's own chunk type, any pool after the
   * first node, the names in end tags, and all that follows the root.
   */
  public static Optional<Element> parse(byte[] document) {
    Values values = null;
    Optional<Chunk> resourceIds = Optional.empty();
    boolean inNodes = false;
    Deque<Element> open = new ArrayDeque<>();
    for (Chunk chunk : Chunk.of(document).children()) {
      int type = chunk.type();
      inNodes |= type >= FIRST_NODE && type <= LAST_NODE;
      if (type == StringPool.TYPE && !inNodes) {
        values = new Values(new StringPool(chunk));
      } else if (type == RESOURCE_MAP && !inNodes) {
        resourceIds = Optional.of(chunk);
      } else if (type == START_ELEMENT && values != null) {
        Element element = new Element(chunk, values, resourceIds);
        if (!open.isEmpty()) {
          open.getFirst().children.add(element);
        }
        open.push(element);
      } else if (type == END_ELEMENT && open.size() == 1) {
        break;
      } else if (type == END_ELEMENT) {
        open.pollFirst();
      }
    }
    return Optional.ofNullable(open.peekLast());
  }

  /** Its name, without a namespace. */
  public String tag() {
    return values.strings().get(node.i32(node.headerSize() + 4)).orElse("");
  }

  /** The elements directly under it. */
  public Stream<Element> children() {
    return children.stream();
  }

  /** Those with one name. */
  public Stream<Element> children(String tag) {
    return children().filter(child -> child.tag().equals(tag));
  }

  /** The attribute with a resource id, whatever name the file gives it. */
  public Optional<Value> attribute(int resourceId) {
    return attributes()
        .filter(at -> resourceId(node.i32(at + 4)) == resourceId)
        .boxed()
        .findFirst()
        .flatMap(at -> values.at(node, at + 12));
  }

  /** The text of an attribute that has no namespace, as {@code package} has none. */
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
    return IntStream.range(0, size == 0 ? Math.min(1, count) : count).map(i -> start + i * size);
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
