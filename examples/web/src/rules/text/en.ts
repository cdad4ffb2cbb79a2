const can = (may: boolean): string => (may ? "can" : "cannot");

export const en = {
  title: (game: string) => `Rules of ${game}`,
  space: " ",
  comma: ", ",
  goal: "How to win",
  moving: "Moving",
  traps: "Traps",

  jungle: {
    goal: "Move any piece into the enemy’s den, or capture all the enemy’s pieces. A side that cannot move loses too.",
    goalPicture: "The red wolf enters blue’s den, and wins.",
    move: "Red moves first. A move takes one piece one square up, down, left or right. Diagonals do not count. No piece may enter its own den.",
    tap: "Tap a piece, and then tap one of its dots. You can also drag the piece there.",
    movePicture: "The dots show where the dog may go.",
    capturing: "Capturing",
    capture: (ranks: string) =>
      `A piece captures an enemy of its own rank or lower by moving onto it. The rank is the number on the piece: ${ranks}.`,
    ratAndElephant: (takesRat: boolean) =>
      `The rat can also capture the elephant. The elephant ${can(takesRat)} capture the rat.`,
    equalsDie:
      "When a piece captures its equal, both are removed, unless a trap had weakened the victim.",
    capturePicture: "The leopard can capture the cat, but not the tiger.",
    river: "The river",
    swim: "Only a rat can enter the river.",
    fightInWater: (may: boolean) => `Two rats in the river ${can(may)} capture each other.`,
    fightAcrossBank: (may: boolean) =>
      `A rat in the river and a rat on the bank ${can(may)} capture each other.`,
    swimmerTakesElephant: (may: boolean) =>
      `A rat in the river ${can(may)} capture the elephant on the bank.`,
    bank: "No other animal can capture a rat in the river.",
    jumps: (animal: string, ways: string) => `The ${animal} can jump the river ${ways}.`,
    ways: {
      both: "lengthwise or sideways",
      lengthwise: "lengthwise only, over three squares",
      sideways: "sideways only, over two squares",
    },
    block: (ownBlocks: boolean): string =>
      ownBlocks
        ? "A rat of either side blocks a jump if it swims in the way."
        : "An enemy rat blocks a jump if it swims in the way. Your own rat does not.",
    noJumps: "No animal can jump the river.",
    riverPicture: "The dots show where the lion may go. The rat is in its way on the right.",
    traps: "Three traps surround each den. Red’s are c1, d2 and e1, and blue’s are c9, d8 and e9.",
    weakens: (ownToo: boolean): string =>
      ownToo
        ? "A piece on any trap, even its own, is weakened: any enemy can capture it."
        : "A piece on an enemy trap is weakened: any enemy can capture it. Your own traps do you no harm.",
    trappedAttacks: (may: boolean): string =>
      may
        ? "A weakened piece still captures at its usual rank."
        : "A piece on an enemy trap cannot capture.",
    trapPicture: "The elephant is on red’s trap, so even the cat can capture it.",
    draws: "Draws and repeated moves",
    noCapture: (limit: number | null) =>
      limit === null
        ? "There is no limit on moves without a capture."
        : `The game is drawn after ${limit} moves in a row without a capture, counting both sides’ moves.`,
    repetition: (draws: boolean): string =>
      draws
        ? "The game is drawn when a position occurs for the third time."
        : "A repeated position is no draw.",
    chase73:
      "Rule 7-3: an animal may not enter a square that it has entered three times in your last seven moves. The rule is lifted if one of those moves entered a trap, or if an enemy could capture the animal.",
    chase175:
      "Rule 17-5: if one animal has made your last seventeen moves on five squares or fewer, none of them a trap, it may not enter any of them next.",
  },

  arimaa: {
    goal: "Have one of your rabbits on the far row at the end of a turn.",
    elimination: (wins: boolean): string =>
      wins
        ? "You also win when the enemy has no rabbit left."
        : "A side that has lost all its rabbits plays on.",
    immobilization: "A side that cannot move loses. There are no draws.",
    goalPicture: "The gold rabbit steps onto the far row.",
    setting: "Setting up",
    setup:
      "Gold arranges its sixteen pieces on its two home rows, and then silver does. Tap two pieces to swap them, and press Ready when you are done.",
    handicap:
      "To give a handicap, move pieces to the two middle rows, which leaves them out. At least one rabbit must stay.",
    strength:
      "From the strongest, the animals are the elephant, camel, horse, dog, cat and rabbit. The number on a piece is its strength.",
    ranksPicture: "The six animals, from the strongest.",
    steps:
      "Gold moves first. A turn is one to four steps, shared among your pieces as you like. A step goes to the empty square above, below, left or right. Diagonals do not count, for a step or for being beside a piece. A rabbit cannot step backward.",
    tap: "Tap a piece and then one of its dots, or drag it there. Step back takes a step back, and End turn finishes your turn.",
    stepPicture: "A rabbit steps forward or sideways.",
    pushing: "Pushing and pulling",
    dislodge:
      "For two steps, a piece may push or pull a weaker enemy beside it. It cannot move an equal.",
    push: "To push, tap the enemy and then an empty square beside it. Then step your stronger piece into the square that the enemy left.",
    pull: "To pull, step your piece away first. Then tap the enemy, and the square that you left.",
    pushPicture: "A push: the dog moves first.",
    pullPicture: "A pull: the elephant moves first.",
    freezing: "Freezing",
    frozen:
      "A piece beside a stronger enemy is frozen, unless a friend is beside it too. A frozen piece cannot move, push or pull. It can still be pushed or pulled.",
    frozenPicture: "The cat on b4 is frozen. The cat on e4 has a friend beside it, and is free.",
    traps:
      "The four traps are c3, f3, c6 and f6. A piece on a trap is captured as soon as no friend is beside it, even in the middle of a turn. So you capture by pushing or pulling an enemy onto a trap, or its guard away.",
    trapPicture: "The cat guards the dog on the trap. Every step of the cat would lose the dog.",
    repeating: "Repeated positions",
    change: "A turn must change the board.",
    repetition: (loses: boolean): string =>
      loses
        ? "A turn that brings about the same position for the third time loses the game."
        : "A turn may not bring about the same position for the third time.",
    notice:
      "Arimaa was invented by Omar and Aamir Syed, and its name is a trademark. This page is neither affiliated with nor authorised by its owner.",
  },

  board: {
    title: "Reading the board",
    marks:
      "A dot is a square that the picked piece may go to, and a red ring is a capture. A yellow triangle warns that you would lose a piece of your own. A black sign with a cross warns that you would lose the game. Blue arrows show the last move, and green ones a hint. A small piece with a cross has just been captured.",
    keys: "On a keyboard, the arrow keys move over the board. Enter picks a piece or a square, and Escape puts the piece down.",
  },
};
