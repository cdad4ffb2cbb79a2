crate::side::pieces! {
    sides: Red "red", Blue "blue";
    /// An animal. It has no order, because [rank](super::Rules::rank) depends on the rules.
    roles:
        Rat 'R' "rat",
        Cat 'C' "cat",
        Dog 'D' "dog",
        Wolf 'W' "wolf",
        Leopard 'P' "leopard",
        Tiger 'T' "tiger",
        Lion 'L' "lion",
        Elephant 'E' "elephant";
}
