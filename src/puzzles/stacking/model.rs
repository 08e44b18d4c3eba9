//! A readable game that can be given one mistake. Every known mistake is this code, and so is `trace`.

use super::game::{Cell, Colour, Direction, Game, LAST_TURN, Piece, Variant};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mistake {
    StopsAfter999,
    PlaysTurn1001,
    CountsFromZero,
    EndsWhenStuck,
    ChecksAtEndOfTurn,
    MissesBouncedStack,
    NeedsExactlyFour,
    NeedsFive,
    RedIsWhite,
    RedAfterBounceIsWhite,
    RedReversesAll,
    WhiteReverses,
    BounceOnlyTurns,
    BounceOntoBlue,
    BounceTurnsCarried,
    BounceNotRemembered,
    BlockedTurnsBack,
    BlockedAreLost,
    MovesThoseBelow,
    MovesAlone,
    StalePositions,
    UpAndDownSwapped,
    OtherVariant,
}

/// What a piece did on its turn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Action {
    /// The piece is not allowed to move.
    Skipped,
    /// The piece turned round and stayed.
    Blocked,
    Moved {
        from: Cell,
        to: Cell,
        bounced: bool,
        load: Vec<usize>,
    },
}

/// A game in progress. Pieces count from 0.
#[derive(Clone)]
pub(super) struct Model<'a> {
    game: &'a Game,
    variant: Variant,
    mistake: Option<Mistake>,
    pub pieces: Vec<Piece>,
    /// The cells row by row, each with its pieces from the bottom up.
    pub stacks: Vec<Vec<usize>>,
}

impl<'a> Model<'a> {
    pub fn new(game: &'a Game, variant: Variant, mistake: Option<Mistake>) -> Self {
        let stacks = vec![Vec::new(); game.side * game.side];
        let mut model = Self {
            game,
            variant,
            mistake,
            pieces: game.pieces.clone(),
            stacks,
        };
        for (number, piece) in game.pieces.iter().enumerate() {
            model.stack_mut(piece.cell()).push(number);
            let is_vertical = matches!(piece.direction, Direction::Up | Direction::Down);
            if is_vertical && model.has(Mistake::UpAndDownSwapped) {
                model.turn_round(number);
            }
        }
        model
    }

    /// The turn on which the game ends, if it does.
    pub fn play(self) -> Option<u32> {
        self.watch(|_, _, _, _| {})
    }

    /// Like `play`, but shows `watcher` the turn, the piece and the position after each action.
    pub fn watch(mut self, mut watcher: impl FnMut(u32, usize, &Action, &Self)) -> Option<u32> {
        let last_turn = match self.mistake {
            Some(Mistake::StopsAfter999) => LAST_TURN - 1,
            Some(Mistake::PlaysTurn1001) => LAST_TURN + 1,
            _ => LAST_TURN,
        };
        for turn in 1..=last_turn {
            let answer = Some(turn - u32::from(self.has(Mistake::CountsFromZero)));
            let mut anything_moved = false;
            for number in 0..self.pieces.len() {
                let action = self.act(number);
                watcher(turn, number, &action, &self);
                if let Action::Moved { to, bounced, .. } = action {
                    anything_moved = true;
                    let looks_away = self.has(Mistake::ChecksAtEndOfTurn)
                        || bounced && self.has(Mistake::MissesBouncedStack);
                    if !looks_away && self.is_too_high(to) {
                        return answer;
                    }
                }
            }
            let ends = match self.mistake {
                Some(Mistake::ChecksAtEndOfTurn) => self
                    .pieces
                    .iter()
                    .any(|piece| self.is_too_high(piece.cell())),
                Some(Mistake::EndsWhenStuck) => !anything_moved,
                _ => false,
            };
            if ends {
                return answer;
            }
        }
        None
    }

    pub fn act(&mut self, number: usize) -> Action {
        let from = self.pieces[number].cell();
        // Only a mistake can take a piece off the cell that it is thought to be on.
        let Some(level) = self.stack(from).iter().position(|&other| other == number) else {
            return Action::Skipped;
        };
        if level > 0 && (self.variant == Variant::Bottom) != self.has(Mistake::OtherVariant) {
            return Action::Skipped;
        }
        let lifted = match self.mistake {
            Some(Mistake::MovesThoseBelow) => 0..self.stack(from).len(),
            Some(Mistake::MovesAlone) => level..level + 1,
            _ => level..self.stack(from).len(),
        };

        let mut to = self.pieces[number].direction.ahead_of(from);
        let bounced = self.colour(to) == Colour::Blue;
        if bounced {
            to = self.pieces[number].direction.opposite().ahead_of(from);
            let is_blocked = match self.mistake {
                Some(Mistake::BounceOnlyTurns) => true,
                Some(Mistake::BounceOntoBlue) => self.game.colour(to.0, to.1).is_none(),
                _ => self.colour(to) == Colour::Blue,
            };
            let turning = match self.mistake {
                Some(Mistake::BounceNotRemembered) => vec![],
                Some(Mistake::BlockedTurnsBack) if is_blocked => vec![],
                Some(Mistake::BounceTurnsCarried) => self.stack(from)[level..].to_vec(),
                _ => vec![number],
            };
            turning.into_iter().for_each(|piece| self.turn_round(piece));
            if is_blocked {
                if self.has(Mistake::BlockedAreLost) {
                    self.stack_mut(from).truncate(level);
                }
                return Action::Blocked;
            }
        }
        let load: Vec<usize> = self.stack_mut(from).drain(lifted).collect();
        self.land(number, &load, to, bounced);
        Action::Moved {
            from,
            to,
            bounced,
            load,
        }
    }

    fn land(&mut self, mover: usize, load: &[usize], to: Cell, bounced: bool) {
        let is_red = self.colour(to) == Colour::Red;
        let waiting = self.stack(to).len();
        let reversed_from = match self.mistake {
            Some(Mistake::RedIsWhite) => None,
            Some(Mistake::RedAfterBounceIsWhite) if bounced => None,
            Some(Mistake::RedReversesAll) => is_red.then_some(0),
            Some(Mistake::WhiteReverses) => (!is_red).then_some(waiting),
            _ => is_red.then_some(waiting),
        };
        self.stack_mut(to).extend(load);
        if let Some(level) = reversed_from {
            self.stack_mut(to)[level..].reverse();
        }
        for &piece in load {
            if piece == mover || !self.has(Mistake::StalePositions) {
                (self.pieces[piece].row, self.pieces[piece].column) = to;
            }
        }
    }

    fn is_too_high(&self, cell: Cell) -> bool {
        match (self.mistake, self.stack(cell).len()) {
            (Some(Mistake::NeedsExactlyFour), height) => height == 4,
            (Some(Mistake::NeedsFive), height) => height > 4,
            (_, height) => height >= 4,
        }
    }

    fn turn_round(&mut self, piece: usize) {
        self.pieces[piece].direction = self.pieces[piece].direction.opposite();
    }

    /// Everything off the board counts as blue.
    fn colour(&self, (row, column): Cell) -> Colour {
        self.game.colour(row, column).unwrap_or(Colour::Blue)
    }

    pub fn stack(&self, (row, column): Cell) -> &[usize] {
        &self.stacks[row * self.game.side + column]
    }

    fn stack_mut(&mut self, (row, column): Cell) -> &mut Vec<usize> {
        &mut self.stacks[row * self.game.side + column]
    }

    fn has(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }
}
