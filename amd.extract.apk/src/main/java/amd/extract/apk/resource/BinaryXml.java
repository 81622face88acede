package amd.extract.apk.resource;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** Reads a document in Android's binary XML. */
public final class BinaryXml {
  private static final int DOCUMENT = 0x0003;
  private static final int RESOURCE_MAP = 0x0180;
  private static final int FIRST_NODE = 0x0100;
  private static final int START_ELEMENT = 0x0102;
  private static final int END_ELEMENT = 0x0103;
  private static final int LAST_NODE = 0x017f;

  private BinaryXml() {}

  /**
   * It is empty if there is no element. Like Android, this ignores the document's own chunk type,
   * any pool after the first node, the names in end tags, and all that follows the root.
   */
  public static Optional<Document> parse(byte[] file) {
    Chunk document = Chunk.of(file);
    Set<String> oddities = new LinkedHashSet<>();
    if (document.type() != DOCUMENT) {
      oddities.add("wrong chunk type");
    }
    Values values = null;
    Optional<Chunk> resourceIds = Optional.empty();
    boolean inNodes = false;
    Deque<BinaryElement> open = new ArrayDeque<>();
    for (Chunk chunk : document.children()) {
      int type = chunk.type();
      inNodes |= type >= FIRST_NODE && type <= LAST_NODE;
      if (type == StringPool.TYPE && !inNodes) {
        values = new Values(new StringPool(chunk));
      } else if (type == RESOURCE_MAP && !inNodes) {
        resourceIds = Optional.of(chunk);
      } else if (type == START_ELEMENT && values != null) {
        BinaryElement element = new BinaryElement(chunk, values, resourceIds);
        element.findOddities(oddities);
        if (!open.isEmpty()) {
          open.getFirst().add(element);
        }
        open.push(element);
      } else if (type == END_ELEMENT && open.size() == 1) {
        break;
      } else if (type == END_ELEMENT) {
        open.pollFirst();
      }
    }
    if (values != null && values.strings().hasFalseCount()) {
      oddities.add("false string count");
    }
    return Optional.ofNullable(open.peekLast()).map(root -> new Document(root, oddities));
  }
}
