package amd.server.upload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class DiskTest {
  private static final long MB = 1 << 20;

  private final AtomicLong free = new AtomicLong(10 * MB);
  private final Disk disk = new Disk(free::get, 2 * MB);

  @Test
  void uploadsThatStartTogetherCannotClaimTheSameRoom() {
    try (Disk.Claim first = disk.claim(5 * MB)) {
      assertThatThrownBy(() -> disk.claim(4 * MB)).hasMessageContaining("no room");
      first.use(MB);
      free.addAndGet(-MB);
      assertThat(disk.spare()).isEqualTo(3 * MB);
    }
    assertThat(disk.spare()).isEqualTo(7 * MB);
  }

  @Test
  void anUploadOfUnknownLengthIsStoppedAtTheReserve() {
    try (Disk.Claim claim = disk.claim(-1)) {
      assertThatThrownBy(
              () -> {
                while (free.get() > 0) {
                  claim.use(1000);
                  free.addAndGet(-1000);
                }
              })
          .hasMessageContaining("no room");
    }
    assertThat(free.get()).isBetween(2 * MB, 4 * MB);
  }
}
