import { Module } from '@nestjs/common';
import { TablesModule } from '../tables/tables.module.js';
import { WalletsModule } from '../wallets/wallets.module.js';
import { EmbeddingController } from './embedding.controller.js';
import { LaunchesService } from './launches.service.js';
import { PlayersController } from './players.controller.js';
import { PlayersService } from './players.service.js';
import { PlayersStore } from './players.store.js';
import { SignUpService } from './sign-up.service.js';
import { TokensController } from './tokens.controller.js';
import { TokensService } from './tokens.service.js';
import { TokensStore } from './tokens.store.js';

@Module({
  imports: [TablesModule, WalletsModule],
  controllers: [PlayersController, TokensController, EmbeddingController],
  providers: [LaunchesService, PlayersService, PlayersStore, SignUpService, TokensService, TokensStore],
  exports: [PlayersService],
})
export class PlayersModule {}
