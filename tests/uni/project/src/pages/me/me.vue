<template>
  <view>Me</view>
</template>
