import { Module } from '@nestjs/common';
import { PlayersModule } from '../players/players.module.js';
import { RoundsModule } from '../rounds/rounds.module.js';
import { TablesModule } from '../tables/tables.module.js';
import { WalletsModule } from '../wallets/wallets.module.js';
import { GameService } from './game.service.js';
import { InvitationsController } from './invitations.controller.js';
import { InvitationsService } from './invitations.service.js';
import { Resuming } from './resuming.js';
import { SeatsController } from './seats.controller.js';
import { SessionsController } from './sessions.controller.js';
import { SessionsService } from './sessions.service.js';
import { SessionsStore } from './sessions.store.js';
import { StoredReplies } from './stored-replies.js';
import { Sweeper } from './sweeper.js';
import { TimersStore } from './timers.store.js';
import { WalletPlay } from './wallet-play.js';

@Module({
  imports: [PlayersModule, RoundsModule, TablesModule, WalletsModule],
  controllers: [SessionsController, SeatsController, InvitationsController],
  providers: [
    Resuming,
    SessionsService,
    SessionsStore,
    GameService,
    InvitationsService,
    StoredReplies,
    Sweeper,
    TimersStore,
    WalletPlay,
  ],
  exports: [SessionsService, GameService],
})
export class SessionsModule {}
