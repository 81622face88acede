package amd.extract.apk.resource;

import com.android.aapt.Resources.XmlAttribute;
import com.android.aapt.Resources.XmlElement;
import com.android.aapt.Resources.XmlNode;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An element of an app bundle's XML, which is a message of aapt2's {@code Resources.proto}. */
public record ProtoElement(XmlElement element) implements Element {
  /** Reads a document. */
  public static Document parse(byte[] document) throws IOException {
    return new Document(new ProtoElement(XmlNode.parseFrom(document).getElement()), Set.of());
  }

  @Override
  public String tag() {
    return element.getName();
  }

  @Override
  public Stream<Element> children() {
    return element.getChildList().stream()
        .filter(XmlNode::hasElement)
        .map(child -> new ProtoElement(child.getElement()));
  }

  @Override
  public Optional<Value> attribute(int resourceId) {
    return element.getAttributeList().stream()
        .filter(attribute -> attribute.getResourceId() == resourceId)
        .findFirst()
        .flatMap(
            attribute ->
                attribute.hasCompiledItem()
                    ? ProtoTable.value(attribute.getCompiledItem())
                    : Optional.of(new Value.Literal(attribute.getValue())));
  }

  @Override
  public Optional<String> plainAttribute(String name) {
    return element.getAttributeList().stream()
        .filter(
            attribute -> attribute.getNamespaceUri().isEmpty() && attribute.getName().equals(name))
        .findFirst()
        .map(XmlAttribute::getValue);
  }
}
