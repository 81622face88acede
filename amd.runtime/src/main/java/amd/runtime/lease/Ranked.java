package amd.runtime.lease;

import java.util.ArrayList;
import java.util.List;
import org.osgi.framework.ServiceReference;

/**
 * Services in OSGi's order: the highest ranking first, and the oldest among equals.
 *
 * @param <S> the service
 */
public record Ranked<S>(List<Member<S>> members) {

  /** A service with its reference. */
  public record Member<S>(ServiceReference<?> reference, S service) {}

  /** No service. */
  public static <S> Ranked<S> none() {
    return new Ranked<>(List.of());
  }

  /** These services and one more. */
  public Ranked<S> with(ServiceReference<?> reference, S service) {
    List<Member<S>> all = new ArrayList<>(members);
    all.add(new Member<>(reference, service));
    all.sort((first, second) -> second.reference().compareTo(first.reference()));
    return new Ranked<>(List.copyOf(all));
  }

  /** These services but one. */
  public Ranked<S> without(ServiceReference<?> reference) {
    return new Ranked<>(
        members.stream().filter(member -> !member.reference().equals(reference)).toList());
  }

  /** The services, best first. */
  public List<S> services() {
    return members.stream().map(Member::service).toList();
  }
}
