import java.util.Optional;

public class Receipt {
  public final long total = 12;

  public Optional<Parcel> getParcel() {
    return Optional.of(new Parcel(250, "gold"));
  }

  public String broken() {
    throw new IllegalStateException();
  }
}
